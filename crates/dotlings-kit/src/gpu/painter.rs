//! Carrying out a renderer's frames, in a window or off screen, and counting what they cost.

use std::io;

use wgpu::TextureUsages as Usage;

use super::captions::Bars;
use super::{DEPTH_FORMAT, FORMAT, Gpu, Renderer, extent, failure, rgb, screen};
use crate::run::easel::{Painted, Painter};
use crate::run::window::Window;
use crate::{Canvas, Easel, Scene, Traffic, trace};

struct GpuPainter<R> {
    renderer: R,
    bars: Bars,
    off_screen: Option<wgpu::Texture>,
    depths: Option<wgpu::Texture>,
    traffic: Traffic,
    gpu: Gpu,
}

impl<S: Scene + ?Sized> Easel<S> {
    /// Draws with a renderer.
    ///
    /// # Errors
    /// Where there is no adapter.
    pub fn gpu<R: Renderer<S> + 'static>(renderer: impl FnOnce(&Gpu) -> R) -> io::Result<Self> {
        let gpu = Gpu::open()?;
        let (renderer, bars, traffic) = (renderer(&gpu), Bars::default(), Traffic::default());
        gpu.check()?;
        let painter = GpuPainter { renderer, bars, off_screen: None, depths: None, traffic, gpu };
        Ok(Self { painter: Box::new(painter) })
    }
}

impl<R> GpuPainter<R> {
    fn draw<S: ?Sized>(&mut self, scene: &S, target: &wgpu::Texture) -> io::Result<()>
    where
        R: Renderer<S>,
    {
        let (_span, gpu) = (trace::span("draw"), &self.gpu);
        let size = (target.width() as usize, target.height() as usize);
        let frame = self.renderer.frame(gpu, scene, size);
        gpu.check()?;
        let uploaded = gpu.uploaded.get();

        let depths = frame.has_depth.then(|| {
            sized(gpu, &mut self.depths, size, DEPTH_FORMAT, Usage::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        });
        let [r, g, b, a] = rgb(frame.background).map(f64::from);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: cleared(wgpu::Color { r, g, b, a }),
            })],
            depth_stencil_attachment: depths.as_ref().map(|view| {
                let depth_ops = Some(cleared(1.0));
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            ..Default::default()
        });
        for call in frame.calls {
            call.record(gpu, &mut pass);
            self.traffic.draw_calls += 1;
        }
        drop(pass);
        self.bars.copy_onto(gpu, &mut encoder, target, frame.captions);
        gpu.queue.submit([encoder.finish()]);

        self.traffic.frames += 1;
        self.traffic.frames_with_uploads += u64::from(gpu.uploaded.take() > 0);
        self.traffic.uploaded_bytes += uploaded;
        gpu.check()
    }

    fn draw_off_screen<S: ?Sized>(
        &mut self,
        scene: &S,
        size: (usize, usize),
    ) -> io::Result<wgpu::Texture>
    where
        R: Renderer<S>,
    {
        let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_DST | Usage::COPY_SRC;
        let target = sized(&self.gpu, &mut self.off_screen, size, FORMAT, usage).clone();
        self.draw(scene, &target)?;
        // Otherwise a frame's time would be that of asking for it.
        self.gpu.wait()?;
        Ok(target)
    }
}

impl<S: ?Sized, R: Renderer<S>> Painter<S> for GpuPainter<R> {
    fn paint(
        &mut self,
        scene: &S,
        size: (usize, usize),
        to: Option<&mut Window>,
    ) -> io::Result<Painted> {
        let Some(window) = to else {
            return self.draw_off_screen(scene, size).map(|_| Painted::Drawn);
        };
        let painted = match screen::acquire(&self.gpu, window, size)? {
            Some(target) => {
                self.draw(scene, &target.texture)?;
                let _span = trace::span("show");
                self.gpu.queue.present(target);
                Painted::Drawn
            }
            None => Painted::Skipped,
        };
        window.listen();
        self.gpu.check()?;
        Ok(painted)
    }

    fn picture(&mut self, scene: &S, size: (usize, usize)) -> io::Result<Canvas> {
        let target = self.draw_off_screen(scene, size)?;
        read_back(&self.gpu, &target)
    }

    fn adapter(&self) -> Option<String> {
        let info = self.gpu.adapter.get_info();
        let kind = if info.device_type == wgpu::DeviceType::Cpu { ", in software" } else { "" };
        Some(format!("{}, on {}{kind}", info.name, info.backend))
    }

    fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.traffic)
    }
}

/// The texture in `slot`, made anew if it has another size.
fn sized<'a>(
    gpu: &Gpu,
    slot: &'a mut Option<wgpu::Texture>,
    size: (usize, usize),
    format: wgpu::TextureFormat,
    usage: Usage,
) -> &'a wgpu::Texture {
    slot.take_if(|texture| texture.size() != extent(size));
    slot.get_or_insert_with(|| gpu.texture(extent(size), format, usage))
}

fn cleared<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}

fn read_back(gpu: &Gpu, texture: &wgpu::Texture) -> io::Result<Canvas> {
    let stride = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = &gpu.buffer_of(u64::from(stride * texture.height()), usage).0;
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let place = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), place, texture.size());
    gpu.queue.submit([encoder.finish()]);
    // If the mapping fails, so does getting its range.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait()?;

    let bytes = buffer.get_mapped_range(..).map_err(failure)?;
    let width = texture.width() as usize;
    let mut canvas = Canvas::new(width, texture.height() as usize);
    for (line, row) in canvas.pixels_mut().chunks_mut(width).zip(bytes.chunks(stride as usize)) {
        for (pixel, &[blue, green, red, _]) in line.iter_mut().zip(row.as_chunks().0) {
            *pixel = u32::from_le_bytes([blue, green, red, 0]);
        }
    }
    Ok(canvas)
}
